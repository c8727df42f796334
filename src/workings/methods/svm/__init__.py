"""Support vector machines: the boundary with the widest margin."""
