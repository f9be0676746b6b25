"""Where this package meets eventsourcing: frozen pydantic events, and aggregates that fold them."""

from datetime import UTC, datetime
from typing import Any, ClassVar, Self

from eventsourcing.domain import BaseAggregate, CanMutateAggregate
from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json


class DomainEvent(Model, CanMutateAggregate[str]):
    # eventsourcing wants a wall-clock time on every event. Here time is an input, so none has one.
    timestamp: ClassVar[datetime] = datetime.fromtimestamp(0, UTC)  # type: ignore[misc]

    originator_id: SkipJsonSchema[str] = Field(exclude=True)
    originator_version: int = Field(alias="n")
    type: str

    def apply(self, aggregate: "Aggregate") -> None:
        aggregate.fold(self)

    def line(self) -> Json:
        return self.model_dump(by_alias=True, exclude_unset=True)


class Aggregate(BaseAggregate[str]):
    INITIAL_VERSION = 0

    @classmethod
    def open(cls, first: DomainEvent, *context: Any) -> Self:
        """Calls `__init__(first, *context)`.

        eventsourcing's own constructor would read the wall clock, and import a class that the event names.
        """
        aggregate = cls.__new__(cls)
        aggregate.__base_init__(first.originator_id, first.originator_version, first.timestamp)
        cls.__init__(aggregate, first, *context)  # type: ignore[call-arg]
        return aggregate

    def shallow_copy(self) -> Self:
        """Without the pending events."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        twin.__base_init__(self.id, self.version, DomainEvent.timestamp)
        return twin

    def fold(self, event: Any) -> None:
        raise NotImplementedError
