"""What the player sees and touches. The only package that imports pyglet."""
