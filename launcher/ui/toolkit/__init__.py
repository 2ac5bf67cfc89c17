"""What every screen is built with: layout, widgets, the focus and text. It knows no screen."""
