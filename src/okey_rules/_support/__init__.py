"""What every layer needs: base classes, seeds, sizes, extras, and importing a second time."""
