"""Which pages the report of a run has, and what each of them reads."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter

from faithful_embedding.claims.catalogue import SOURCES

SECTIONS = {**SOURCES, "classes": "Concept classes", "datasets": "Data sets"}
THEME = Path(__file__).with_name("theme")


class _Entry(BaseModel):
    """A line of workflow/config/pages.yaml."""

    model_config = ConfigDict(extra="forbid")
    section: Literal["tt", "bbv", "new", "classes", "datasets"]
    experiments: list[str] = []
    classes: bool = False
    datasets: bool = False


@dataclass(frozen=True)
class PagePlan:
    notebook: str
    section: str
    folders: list[str]  # under results/, each with verdicts.csv and tables/
    parameters: dict[str, Any] = field(default_factory=dict)


def plan_pages(
    listing: Path, experiments: Collection[str], classes: Collection[str], datasets: Collection[str]
) -> dict[str, PagePlan]:
    """Every page but the front page, by name, in reading order."""
    written = yaml.safe_load(listing.read_text(encoding="utf-8")) or {}
    subjects = {"classes": list(classes), "datasets": list(datasets)}
    pages = {}
    for name, entry in TypeAdapter(dict[str, _Entry]).validate_python(written).items():
        read = {parent: names for parent, names in subjects.items() if getattr(entry, parent)}
        if set(entry.experiments) <= set(experiments) and all(read.values()):
            folders = [f"experiments/{experiment}" for experiment in entry.experiments]
            folders += [f"{parent}/{each}" for parent, names in read.items() for each in names]
            pages[name] = PagePlan(name, entry.section, folders, read)
    for notebook, parent in [("class", "classes"), ("dataset", "datasets")]:
        for name in subjects[parent]:
            plan = PagePlan(notebook, parent, [f"{parent}/{name}"], {"name": name})
            pages[f"{notebook}-{name}"] = plan
    order = list(SECTIONS)
    return dict(sorted(pages.items(), key=lambda page: order.index(page[1].section)))
