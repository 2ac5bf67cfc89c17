"""What `publish` does in workers, before web/packing writes a page.

`class_page` chooses the hand-ins that go in, and `trial` tries a page. `describing` and `playing`
are what their workers run.
"""
