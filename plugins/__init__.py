"""The bundled plugins. The loader adds the other plugin folders to this package."""
