"""What `import` and `open` give a program: its modules, stand-in libraries and its files."""
