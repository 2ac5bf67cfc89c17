"""The sandbox: the page's own Python, Pyodide, run by Deno with no permission at all.

`sandbox` starts workers in it, `deno` fetches Deno, and `bytecode` makes them start quickly.
boot.js and `inside` are what runs there.
"""
