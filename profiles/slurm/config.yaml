# snakemake --workflow-profile profiles/slurm --config preset=full
# It takes the place of profiles/default, whose memory cap is meant for one machine.
executor: slurm
jobs: 100
latency-wait: 60 # a shared file system may be slow to show a job's outputs
rerun-incomplete: true
show-failed-logs: true
# If your cluster asks for them:
# default-resources:
#   slurm_account: ACCOUNT
#   slurm_partition: PARTITION
