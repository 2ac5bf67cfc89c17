"""The screens, as any front end shows them. Imports no front end."""
