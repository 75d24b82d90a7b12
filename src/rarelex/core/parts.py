"""What a model folder stores."""

from typing import Any, ClassVar

State = dict[str, Any]
# The metadata of a dataclass field that is not stored.
UNSTORED = {"stored": False}


class Part:
    """A frozen dataclass whose fields are stored under its `key` and `version`, never its class's name.

    A field may hold a plain value, an array, a list of words, a dataclass of such fields, or other parts.
    """

    key: ClassVar[str]
    version: ClassVar[int] = 1
    by_key: ClassVar[dict[str, type["Part"]]] = {}

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls) and Part.by_key.setdefault(cls.key, cls) is not cls:
            raise TypeError(f"{cls.__name__} and {Part.by_key[cls.key].__name__} have the same key.")

    @classmethod
    def upgraded(cls, state: State, version: int) -> State:
        """The fields of today's version, from those that an earlier one stored."""
        raise ValueError(f"there is no version {version} of the part {cls.key!r}")
