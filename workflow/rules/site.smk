# The site, which Sphinx builds from the notebooks, the manual and the docstrings.

from faithful_replication.report.site.contents import linked_files, manual
from faithful_replication.running.contents import file_mark


rule site:
    """Build the site, which works from a file and needs no network."""
    input:
        NOTEBOOKS,
        FIGURES,
        article=ARTICLE,
    output:
        "results/site/index.html",
        site=directory("results/site"),
    log:
        "results/logs/site.log",
        timing="results/timings/site.tsv",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
        runtime=10,
    params:
        stage=stage("report.site.building:site_job"),
        sections={name: page.section for name, page in PAGES.items()},
        content=mark_of([*map(file_mark, [*manual(ROOT), *linked_files(ROOT)])]),
    script:
        "../scripts/run_stage.py"
