"""The `check` command's checks. Start reading at `conformance`, which runs all the others."""
