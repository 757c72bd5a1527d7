# The three mappings and the dual representation on each data set.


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
        code=lambda wildcards: code("dataset.py", *given_files(files_of_dataset(wildcards))),
    script:
        "../scripts/dataset.py"
