"""The scikit-learn faces of both papers."""
