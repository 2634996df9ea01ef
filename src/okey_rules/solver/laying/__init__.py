"""The three searches of Okey 101: for an opening, for every possible play, and for the best."""
