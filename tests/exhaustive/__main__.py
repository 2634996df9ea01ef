import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.exhaustive.census import FACES, check_sample, check_slice

CENSUS = {True: 12_839_586, False: 10_232_524}


def totals(pool, check, **arguments):
    slices = pool.map(partial(check, **arguments), range(len(FACES)))
    return map(sum, zip(*slices, strict=True))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for high_one, expected in CENSUS.items():
            hands, short = totals(pool, check_slice, high_one=high_one)
            print(f"high_one={high_one}: {hands:,} hands accepted; {short:,} short-box cases")
            if hands != expected:
                sys.exit(f"The census is {expected:,}.")
            won, lost = totals(pool, check_sample, high_one=high_one, share=0.01)
            print(
                f"  one-tile changes agree with the oracle: {won:,} wins, {lost:,} losses",
                flush=True,
            )
