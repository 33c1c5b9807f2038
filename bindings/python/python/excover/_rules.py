"""Variables, and the rules that can be stated about them. The encodings are the library's."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._costs import Cost, in_units
from ._errors import as_int, whole
from ._inputs import listed, pairs


class Variable:
    """A variable of a `Model`, which takes exactly one of its `values`."""

    def __init__(self, owner: Rules, name: Hashable, values: dict[int, Hashable]) -> None:
        self.name = name
        self._owner = owner
        self._index = len(owner._variables)
        self._values = values

    @property
    def values(self) -> list[Any]:
        return list(self._values.values())

    def is_(self, value: Hashable) -> Condition:
        """The condition that it has this value. That never holds for one that it cannot take."""
        return self.is_in([value])

    def is_in(self, values: Iterable[Hashable]) -> Condition:
        """The condition that it has one of these values."""
        labels = {self._owner._label(value) for value in listed("values", values)}
        self._owner._strays |= labels - self._values.keys()
        return Condition(self, tuple(label for label in self._values if label in labels))

    def __repr__(self) -> str:
        return f"<Variable {self.name!r}>"


@dataclass(frozen=True, repr=False)
class Condition:
    """A statement about one variable. `~condition` is its opposite."""

    variable: Variable
    _labels: tuple[int, ...]

    @property
    def values(self) -> list[Any]:
        """The values for which it holds."""
        return [self.variable._values[label] for label in self._labels]

    def __invert__(self) -> Condition:
        own = set(self._labels)
        return Condition(self.variable, tuple(it for it in self.variable._values if it not in own))

    def __bool__(self) -> bool:
        raise TypeError("a condition is not yet true or false: use ~ for not, and any_of for or")

    def __repr__(self) -> str:
        return f"<{self.variable.name!r} in {self.values!r}>"


@dataclass(frozen=True)
class Rule:
    """A rule of a `Model`, for leaving it out with `without=` or making it a clue."""

    index: int
    name: str | None
    _owner: Rules = field(repr=False)


class Rules:
    """The part of `Model` that states things. A mistake raises ValueError at once."""

    def __init__(self) -> None:
        self._native = _native.Rules()
        self._calls: list[tuple[Any, ...]] = []
        self._labels: dict[Hashable, int] = {}
        self._variables: dict[int, Variable] = {}
        self._strays: set[int] = set()
        self._costs: list[tuple[tuple[int, tuple[int, ...]], Cost]] = []
        self._rules = 0

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": None, "version": 1}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("version") > 1:
            raise ValueError("the model was pickled by a later version of excover")
        vars(self).update(state, _native=_native.Rules())
        for method, *arguments in self._calls:
            getattr(self._native, method)(*arguments)

    def _call(self, method: str, *arguments: Any) -> None:
        getattr(self._native, method)(*arguments)
        self._calls.append((method, *arguments))

    def _label(self, value: Any) -> int:
        """The number by which the native module knows a name, a value, a state or a node."""
        try:
            return self._labels[value]
        except TypeError:
            raise ValueError(
                f"{value!r} is not hashable, so it cannot be a name or value"
            ) from None
        except KeyError:
            self._call("label", repr(value), as_int(value, -(2**63)))
            return self._labels.setdefault(value, len(self._labels))

    def _index(self, variable: Any) -> int:
        if not isinstance(variable, Variable):
            raise ValueError(f"expected a variable, and not {variable!r}")
        if variable._owner is not self:
            raise ValueError(f"the variable {variable.name!r} belongs to another model")
        return variable._index

    def _indices(self, variables: Iterable[Variable]) -> list[int]:
        return [self._index(variable) for variable in _ordered(variables)]

    def _condition(self, condition: Any) -> tuple[int, tuple[int, ...]]:
        if not isinstance(condition, Condition):
            raise ValueError(f"expected a condition such as x.is_(3), and not {condition!r}")
        return self._index(condition.variable), condition._labels

    def _rule(self, name: str | None, **statement: Any) -> Rule:
        self._call("rule", statement, None if name is None else str(name))
        self._rules += 1
        return Rule(self._rules - 1, name, self)

    def variable(self, name: Hashable, values: Iterable[Hashable]) -> Variable:
        """Adds a variable that takes one of the values. Both are any hashable values."""
        if isinstance(values, set | frozenset):
            values = listed("values", values)
        if not isinstance(values, Iterable):
            raise ValueError(f"the variable {name!r} needs a list of values, and not {values!r}")
        own = list(itertools.islice(values, _native.MOST_VALUES + 1))
        if len(own) > _native.MOST_VALUES:
            raise ValueError(f"the variable {name!r} has more than {_native.MOST_VALUES} values")
        variable = Variable(self, name, {self._label(value): value for value in own})
        self._call("variable", self._label(name), list(variable._values))
        self._variables[self._label(name)] = variable
        return variable

    def all_different(self, xs: Iterable[Variable], *, name: str | None = None) -> Rule:
        """No two of the variables have the same value. Explanations use a rule's `name`."""
        return self._rule(name, different=[self._index(x) for x in listed("xs", xs)])

    def linear(
        self,
        terms: Iterable[tuple[int, Variable | Condition]],
        low: int | None = None,
        high: int | None = None,
        *,
        name: str | None = None,
    ) -> Rule:
        """The sum of the terms is from `low` to `high`, where None is no limit.

        A term is a whole coefficient of either sign, and a variable whose values are whole numbers
        or a condition, which counts 1 if it holds.
        """
        if low is None and high is None:
            raise ValueError("linear needs low, high or both")
        checked = []
        for term in terms:
            factor, x = _pair(term, "a term is (coefficient, variable or condition)")
            addend = (self._index(x), None) if isinstance(x, Variable) else self._condition(x)
            checked.append((whole(factor, "a coefficient", -(2**63)), addend))
        least = None if low in (None, -math.inf) else whole(low, "low", -(2**63))
        most = None if high in (None, math.inf) else whole(high, "high", -(2**63))
        return self._rule(name, terms=checked, low=least, high=most)

    def any_of(self, conditions: Iterable[Condition], *, name: str | None = None) -> Rule:
        """At least one of the conditions holds."""
        given = listed("conditions", conditions)
        return self._rule(name, conditions=[self._condition(it) for it in given])

    def relation(
        self,
        xs: Iterable[Variable],
        holds: Callable[..., object] | Iterable[Iterable[Hashable]],
        *,
        name: str | None = None,
    ) -> Rule:
        """The variables' values make the function `holds` true, or are one of these tuples.

        A function is called at once, for each combination of values.
        """
        xs = _ordered(xs)
        variables = self._indices(xs)
        if not callable(holds):
            rows = (listed("a tuple of holds", row) for row in listed("holds", holds))
            tuples = [[self._label(value) for value in row] for row in rows]
            return self._rule(name, tuples=tuples, variables=variables)
        scope, allowed = list(dict.fromkeys(xs)), set()
        # The library refuses a larger one by name.
        if math.prod(len(x._values) for x in scope) <= _native.MOST_TUPLES:
            labels: Iterable[Any] = itertools.product(*(x._values for x in scope))
            values: Iterable[Any] = itertools.product(*(x._values.values() for x in scope))
            if len(scope) < len(xs):
                spread = operator.itemgetter(*map(scope.index, xs))
                labels, values = map(spread, labels), map(spread, values)
            allowed = set(itertools.compress(labels, itertools.starmap(holds, values)))
        return self._rule(name, holds=allowed, variables=variables)

    def automaton(
        self,
        xs: Iterable[Variable],
        start: Hashable,
        moves: Mapping[Any, Hashable],
        accepting: Iterable[Hashable],
        *,
        name: str | None = None,
    ) -> Rule:
        """The variables' values, in order, lead from the state `start` to an accepting one.

        `moves` is `{(state, value): state}`, and a value without a move is not allowed there.
        """
        label, known, table = self._label, self._labels, []
        for key, after in pairs("moves", moves):
            state, value = _pair(key, "a key of moves is (state, value)")
            try:
                table.append((known[state], known[value], known[after]))
            except (KeyError, TypeError):
                table.append((label(state), label(value), label(after)))
        ends = [label(state) for state in listed("accepting", accepting)]
        variables = self._indices(xs)
        return self._rule(name, moves=table, variables=variables, start=label(start), ends=ends)

    def connected(
        self,
        nodes: Mapping[Any, Condition],
        edges: Iterable[tuple[Hashable, Hashable]],
        *,
        name: str | None = None,
    ) -> Rule:
        """The nodes whose conditions hold are connected by the edges, or there are none."""
        own = [(self._label(node), self._condition(it)) for node, it in pairs("nodes", nodes)]
        ends = (_pair(edge, "an edge is two nodes") for edge in listed("edges", edges))
        links = [(self._label(one), self._label(other)) for one, other in ends]
        return self._rule(name, nodes=own, edges=links)

    def cost(self, condition: Condition, price: Cost) -> None:
        """Adds a whole or decimal price, of either sign, to each solution in which it holds."""
        in_units([price], lambda _: f"the price of {condition!r}")
        self._costs.append((self._condition(condition), price))


def _ordered(variables: Iterable[Variable]) -> list[Variable]:
    if isinstance(variables, set | frozenset):
        raise ValueError("the order of the variables matters here, so give a list and not a set")
    return listed("xs", variables)


def _pair(value: Any, form: str) -> tuple[Any, Any]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise ValueError(f"{form}, and not {value!r}")
    return value[0], value[1]
