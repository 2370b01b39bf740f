"""What a newcomer learns a game from: its rules and its lessons."""

import strawberry
from starlette.requests import Request
from starlette.responses import Response

from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.rest import UNCHANGED, AnyVisitor, about, conditional
from starpost_gateway.api.scopes import Need
from starpost_gateway.api.values import Id, Page
from starpost_gateway.rulesets.rulesets import find_ruleset

api = Feature("Rulesets")


@strawberry.type(description="One thing to achieve in a lesson.")
class LessonGoal:
    text: str
    hint: str


@strawberry.type(description="A short guided game. Start it as a practice game, with `lesson`.")
class Lesson:
    id: str = strawberry.field(name="key", description="Unique only within its ruleset.")
    name: str
    goals: list[LessonGoal]


@api.query(route=None)
async def get_rules(visitor: Visitor, ruleset: Id) -> str:
    """A game's rules, as Markdown. Their opening teaches the game."""
    return find_ruleset(ruleset).manual


@api.endpoints.add(
    "GET /v1/rulesets/{ruleset}/rules",
    name="get_rules",
    response_class=Response,
    responses=UNCHANGED | {200: {"content": {"text/markdown": {"schema": {"type": "string"}}}}},
    openapi_extra=about(Need()),
)
async def rules_over_rest(visitor: AnyVisitor, request: Request, ruleset: Id) -> Response:
    """A game's rules, as Markdown. Their opening teaches the game."""
    require_storable(ruleset, "ruleset")
    manual = await get_rules(visitor, ruleset)
    return conditional(request, manual.encode(), "text/markdown", {})


@api.query("GET /v1/rulesets/{ruleset}/lessons")
async def list_lessons(visitor: Visitor, ruleset: Id) -> Page[Lesson]:
    """A game's lessons, in the order in which to take them."""
    return Page(
        items=[
            Lesson(
                id=lesson.id,
                name=lesson.name,
                goals=[LessonGoal(text=goal.text, hint=goal.hint) for goal in lesson.goals],
            )
            for lesson in find_ruleset(ruleset).lessons
        ]
    )
