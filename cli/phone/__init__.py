"""Seats played from phones' browsers, and a television's view. A page only draws what it is sent."""

from cli.phone.phones import Laptop, Phones
from cli.phone.television import Television

__all__ = ["Laptop", "Phones", "Television"]
