"""Black-box kernels and the mappings of Balcan, Blum and Vempala."""
