"""How the cluster's costs grow with its workers, its mix of work and the size of its games."""
