"""Exact rounding. No result of the game passes through floating point."""


def nearest(numerator: int, denominator: int) -> int:
    """The nearest whole number to a fraction, with halves rounded away from zero."""
    if numerator < 0:
        return -nearest(-numerator, denominator)
    return (2 * numerator + denominator) // (2 * denominator)


def scaled(value: int, *percents: int) -> int:
    """The value times each percentage, rounded once at the end."""
    whole = 1
    for percent in percents:
        value *= percent
        whole *= 100
    return nearest(value, whole)
