# The three mappings and the dual representation on each data set.


def dataset_of(wildcards):
    if wildcards.name not in DATASETS:
        raise WorkflowError(f"No data set is called {wildcards.name}; there are {DATASETS}")
    return config["datasets"][wildcards.name]


def files_of_dataset(wildcards):
    entry = dataset_of(wildcards)
    data = [] if entry["path"].startswith("sklearn:") else [entry["path"]]
    kernel_file = entry["kernel"].rpartition(":")[0]
    return data + ([kernel_file] if kernel_file else [])


def memory_for_dataset(wildcards, input):
    # Features take far more room than the text that they come from, up to the script's own limit.
    return min(6000, 600 + round(300 * input.size_mb))


rule dataset:
    input:
        files_of_dataset,
    output:
        verdicts="results/datasets/{name}/verdicts.csv",
        tables=directory("results/datasets/{name}/tables"),
    log:
        "results/logs/dataset/{name}.log",
    benchmark:
        "results/timings/dataset/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_for_dataset,
        runtime=120,
    params:
        entry=dataset_of,
        seed=config["seed"],
        code=code("dataset.py"),
    script:
        "../scripts/dataset.py"
