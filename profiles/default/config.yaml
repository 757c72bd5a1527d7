# Snakemake applies this profile by itself, since it lies beside the Snakefile.
resources:
  mem_mb: 7000 # all jobs together, which leaves Snakemake itself room within 8 GB
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy # the default solves an integer program before every job
