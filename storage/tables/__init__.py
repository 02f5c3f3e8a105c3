"""The private tables, one module for each area. The public views are in `views`."""
