"""The climb: one player leads a roster of ten heroes up an endless tower."""
