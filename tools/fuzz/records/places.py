"""Random C types, and the places inside an object of such a type."""

import random
from dataclasses import dataclass
from typing import Callable, Iterator, Union

from .integers import INTEGERS, UNSIGNED, Integer


@dataclass(frozen=True)
class Floating:
    name: str


@dataclass(frozen=True)
class BitField:
    values: Integer  # named as the declared type, with the field's width


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int


@dataclass(frozen=True, eq=False)
class Record:
    name: str
    keyword: str
    members: tuple["Type", ...]
    is_plain: bool  # neither a union nor packed, so pointers may reach its members


Type = Union[Integer, Floating, BitField, Array, Record]
FLOATS = [Floating("float"), Floating("double")]


@dataclass(frozen=True)
class Place:
    text: str
    type: Type
    is_addressable: bool = True


def declare(kind: Type, name: str) -> str:
    if isinstance(kind, Array):
        return declare(kind.element, f"{name}[{kind.length}]")
    if isinstance(kind, BitField):
        return f"{kind.values.name} {name} : {kind.values.bits}"
    return f"{kind.name} {name}"


def define(record: Record) -> str:
    members = " ".join(f"{declare(kind, f'm{i}')};" for i, kind in enumerate(record.members))
    return f"typedef {record.keyword} {{ {members} }} {record.name};"


def count_scalars(kind: Type) -> int:
    if isinstance(kind, Array):
        return kind.length * count_scalars(kind.element)
    return sum(map(count_scalars, kind.members)) if isinstance(kind, Record) else 1


def places_in(place: Place, subscript: Callable[[int], str]) -> Iterator[Place]:
    """The place and all within it, taking one element of each array: `subscript(length)`."""
    yield place
    kind = place.type
    if isinstance(kind, Array):
        element = f"{place.text}[{subscript(kind.length)}]"
        yield from places_in(Place(element, kind.element, place.is_addressable), subscript)
    elif isinstance(kind, Record):
        for i, member in enumerate(kind.members):
            inner = Place(f"{place.text}.m{i}", member, place.is_addressable and kind.is_plain)
            yield from places_in(inner, subscript)


def scalars_in(text: str, kind: Type) -> Iterator[Place]:
    if isinstance(kind, Array):
        for i in range(kind.length):
            yield from scalars_in(f"{text}[{i}]", kind.element)
    elif isinstance(kind, Record):
        for i, member in enumerate(kind.members):
            yield from scalars_in(f"{text}.m{i}", member)
    else:
        yield Place(text, kind)


def random_member(chooser: random.Random, earlier: list[Record]) -> Type:
    small = [record for record in earlier if count_scalars(record) <= 12]
    kinds: list[Type] = [*INTEGERS, *FLOATS * 3, *small * 4]
    kind = chooser.choice(kinds)
    if chooser.random() < 0.12:
        is_signed = chooser.random() < 0.5
        return BitField(Integer("i32" if is_signed else "u32", chooser.randint(1, 31), is_signed))
    if chooser.random() < 0.08:
        return Array(UNSIGNED[8], 16)
    return Array(kind, chooser.randint(1, 4)) if chooser.random() < 0.2 else kind


def random_record(chooser: random.Random, earlier: list[Record]) -> Record:
    name = f"Record{len(earlier)}"
    if chooser.random() < 0.15:
        views = [Array(UNSIGNED[bits], 64 // bits) for bits in chooser.sample([8, 16, 32], 2)]
        return Record(name, "union", (UNSIGNED[64], *views), False)
    members = tuple(random_member(chooser, earlier) for _ in range(chooser.randint(1, 5)))
    if chooser.random() < 0.1:
        return Record(name, "struct __attribute__((packed))", members, False)
    return Record(name, "struct", members, True)
