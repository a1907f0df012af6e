"""The engineering models: finite elements, slope stability and closed-form laws."""
