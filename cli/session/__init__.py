"""A match at a person's pace. A `Session` turns events into pictures, and front ends only draw them."""
