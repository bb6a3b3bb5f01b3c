"""Times the product beside its peers."""
