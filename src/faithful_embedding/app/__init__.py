"""Config, seeds, the workflow's whereabouts and the command line."""
