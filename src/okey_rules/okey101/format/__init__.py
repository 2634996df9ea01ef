"""How games of Okey 101 are saved."""
