"""What any game of Okey needs: chance, the wall, seats, turns, history, views and replay."""
