"""The workflow's config: a preset with a user's values over it, checked before any job runs."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from faithful_embedding.app.location import project_root
from faithful_embedding.app.sources import experiment_names

PRESETS = ("smoke", "default", "full")
NAME = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}"  # safe in a path, a shell command and a page
BUNDLED_DATASETS = ("sklearn:digits", "sklearn:breast_cancer")

Count = Annotated[int, Field(gt=0, strict=True)]
Size = Annotated[int, Field(gt=0, le=3_000_000_000, strict=True)]
Column = int | str


class ConfigError(ValueError):
    """A line for each mistake, naming the key and what is allowed."""


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict) and (unknown := [k for k in given if k not in cls.model_fields]):
            raise ValueError(
                f"unknown key {unknown[0]!r}; the keys are {', '.join(cls.model_fields)}"
            )
        return given


class ClassEntry(BaseModel):
    """The other keys are the options of the kind."""

    model_config = ConfigDict(extra="allow")
    kind: str


class MatrixEntry(_Section):
    kind: Literal["matrix"]
    path: str
    header: bool | None = None
    row_names: bool | None = None


class DatasetEntry(_Section):
    path: str
    target: Column = -1
    kernel: str = "rbf"
    drop: list[Column] = []
    header: bool | None = None
    text: Column | None = None
    dimensions: Annotated[list[Count], Field(min_length=1)] = [4, 8, 16, 32, 64, 128, 256]
    folds: Annotated[int, Field(ge=2, strict=True)] = 5


class Config(_Section):
    preset: str
    seed: Annotated[int, Field(ge=0, strict=True)] = 0
    delta: Annotated[float, Field(gt=0, lt=0.5)] = 0.05
    epsilon_fraction: Annotated[float, Field(gt=0, lt=1)] = 0.9
    trials: Count = 60
    trial_jobs: Count = 1
    sizes: Annotated[list[Size], Field(min_length=1)] = [16, 64, 256, 1024, 2048, 4096, 16384]
    max_size: Size = 20_000
    ridge_size: Annotated[int, Field(gt=0, le=10_000, strict=True)] = 2048
    pilot_size: Annotated[int, Field(ge=64, le=1_000_000, strict=True)] = 16_384
    effort: Annotated[float, Field(gt=0)] = 1.0
    experiments: list[str] = Field("all", validate_default=True)
    classes: dict[str, ClassEntry] = {}
    datasets: dict[str, DatasetEntry] = {}

    @field_validator("experiments", mode="before")
    @classmethod
    def _known_experiments(cls, given: Any) -> Any:
        known = experiment_names()
        if given != "all" and not (isinstance(given, list) and all(e in known for e in given)):
            raise ValueError(f"must be 'all' or a list from {', '.join(known)}, not {given!r}")
        return [name for name in known if given == "all" or name in given]

    @field_validator("sizes")
    @classmethod
    def _in_order(cls, sizes: list[int]) -> list[int]:
        return sorted(set(sizes))

    @model_validator(mode="after")
    def _something_to_do(self) -> Self:
        if not (self.classes or self.datasets or self.experiments):
            raise ValueError("nothing is left to run: keep a class, a data set or an experiment")
        return self


def load_config(given: Mapping[str, Any], files: Sequence[str | Path] = ()) -> dict[str, Any]:
    """Resolve what Snakemake merged from `--config` and from the user's config `files`."""
    preset = given.get("preset", "default")
    if preset not in PRESETS:
        raise ConfigError(f"preset: must be one of {', '.join(PRESETS)}, not {preset!r}")
    base = _read(project_root() / "workflow" / "config" / f"{preset}.yaml")
    merged = {**base, **given, "preset": preset}
    for section in ("classes", "datasets"):
        merged[section] = _entries(section, base, given, files)
    config = _validated(Config, merged).model_dump()
    for name, entry in config["classes"].items():
        if entry["kind"] == "matrix":
            config["classes"][name] = _validated(MatrixEntry, entry, "classes", name).model_dump()
    return config


def _entries(
    section: str, base: Mapping[str, Any], given: Mapping[str, Any], files: Sequence[str | Path]
) -> dict[str, Any]:
    """A user's entry adds to the preset's or replaces one whole. Null drops one, or all."""
    own = given.get(section, {})
    if own is None:
        return {}
    if not isinstance(own, Mapping):
        raise ConfigError(f"{section}: must map names to entries, not {own!r}")
    entries = dict(base.get(section) or {})
    for key, entry in own.items():
        name = str(key)
        if not re.fullmatch(NAME, name):
            raise ConfigError(
                f"{section}: the name {name!r} is not allowed; use at most 64 letters, digits, "
                "'-', '_' and '.', starting with a letter or digit"
            )
        if entry is not None:
            sources = [file for file in files if key in (_read(file).get(section) or {})]
            entries[name] = _located(entry, Path(sources[-1]).parent if sources else Path())
        elif entries.pop(name, None) is None and not _in_any_preset(section, name):
            raise ConfigError(
                f"{section}.{name}: is empty, and no preset has such an entry to drop"
            )
    return entries


def _in_any_preset(section: str, name: str) -> bool:
    presets = (project_root() / "workflow" / "config" / f"{preset}.yaml" for preset in PRESETS)
    return any(name in (_read(file).get(section) or {}) for file in presets)


def _located(entry: Any, folder: Path) -> Any:
    """Paths are relative to the user's config file, but those under results/ are the run's own."""
    if not isinstance(entry, Mapping):
        return entry
    located = dict(entry)
    for key, value in entry.items():
        if not isinstance(value, str) or value.startswith(("results/", "sklearn:")):
            continue
        is_data = key == "path" and entry.get("kind", "matrix") == "matrix"
        if is_data or (key in ("kind", "kernel") and ".py:" in value):
            located[key] = str(folder.resolve() / Path(value).expanduser())
    return located


def _read(file: str | Path) -> dict[str, Any]:
    return yaml.safe_load(Path(file).read_bytes()) or {}


def _validated(model: type[BaseModel], given: Mapping[str, Any], *place: str) -> BaseModel:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise ConfigError("\n".join(_line(model, e, place) for e in error.errors())) from None


def _line(model: type[BaseModel], error: Any, place: tuple[str, ...]) -> str:
    key = ".".join(map(str, (*place, *error["loc"])))
    if error["type"] in ("value_error", "missing"):
        problem = error["msg"].removeprefix("Value error, ").replace("Field required", "is missing")
        return f"{key}: {problem}" if key else problem
    if error["type"] == "model_type":
        return f"{key}: must be a mapping of keys to values, not {error['input']!r}"
    schema = model.model_json_schema()["properties"].get(key, {})
    if "exclusiveMaximum" in schema:
        allowed = f"between {schema['exclusiveMinimum']} and {schema['exclusiveMaximum']}"
        return f"{key}: must lie strictly {allowed}, not {error['input']!r}"
    return f"{key}: {error['msg'].replace('Input should', 'must')}, not {error['input']!r}"
