"""Runs a request against the schema, whichever transport brought it."""

import contextlib
from collections.abc import AsyncGenerator, Collection, Iterable
from typing import Any, Literal

import graphql
import msgspec
from graphql import GraphQLError, OperationType
from graphql.execution import Executor
from strawberry.types.execution import ExecutionResult, PreExecutionError
from strawberry.utils.await_maybe import await_maybe

from starpost.errors import ApiError
from starpost.failures import explain
from starpost_gateway.api.bodies import off_the_loop_if_large
from starpost_gateway.api.graphql.context import Connection, Context
from starpost_gateway.api.graphql.documents import Documents
from starpost_gateway.api.graphql.executing import CountingExecutor
from starpost_gateway.api.problems import graphql_extensions
from starpost_gateway.api.reads_in_hand import as_one_request


class _PersistedQuery(msgspec.Struct, rename="camel"):
    version: Literal[1]
    sha256_hash: str


class _Extensions(msgspec.Struct, rename="camel"):
    persisted_query: _PersistedQuery | None = None


class _Request(msgspec.Struct, rename="camel"):
    query: str | None = None
    operation_name: str | None = None
    variables: dict[str, Any] | None = None
    extensions: _Extensions | None = None


class Runner:
    """A result is a `PreExecutionError` if nothing was run. Every error has a code."""

    def __init__(self, schema: graphql.GraphQLSchema) -> None:
        self._schema = schema
        self._documents = Documents(schema)

    async def answer(
        self, connection: Connection, request: object, allowed: Collection[str]
    ) -> ExecutionResult:
        """For a query or a mutation. `allowed` has the kinds of operation that may be run."""
        executor = await self._prepare(connection, request, allowed)
        return await _execute(executor) if isinstance(executor, Executor) else executor

    async def stream(
        self,
        query: str | None,
        variable_values: object,
        context_value: Connection,
        operation_name: str | None,
        operation_extensions: object = None,
        allowed_operation_types: Iterable[Any] = OperationType,
        root_value: object = None,
    ) -> AsyncGenerator[ExecutionResult, None]:
        """For any kind of operation. Strawberry's WebSockets and event streams call this."""
        request = {
            "query": query,
            "variables": variable_values,
            "operationName": operation_name,
            "extensions": operation_extensions,
        }
        allowed = {kind.value for kind in allowed_operation_types}
        return _results(await self._prepare(context_value, request, allowed))

    async def _prepare(
        self, connection: Connection, given: object, allowed: Collection[str]
    ) -> CountingExecutor | PreExecutionError:
        try:
            request = _understood(given)
            persisted = request.extensions.persisted_query if request.extensions else None
            digest = persisted.sha256_hash if persisted else None
            document = await self._documents.find(request.query, digest, connection.shares)
            if not isinstance(document, graphql.DocumentNode):
                return _not_run(document)
            executor: Any = await off_the_loop_if_large(
                CountingExecutor.build,
                *(self._schema, document, None, Context(connection)),
                *(request.variables, request.operation_name or None),
            )
        except Exception as failure:
            return _not_run([graphql.located_error(explain(failure))])
        if not isinstance(executor, CountingExecutor):
            return _not_run(executor)
        if (kind := executor.operation.operation.value) not in allowed:
            return _not_run([graphql.located_error(_wrong_transport(kind))])
        return executor


def _understood(request: object) -> _Request:
    try:
        return msgspec.convert(request, _Request)
    except msgspec.ValidationError as error:
        raise ApiError(400, "malformed_request", f"That is no GraphQL request: {error}") from None


def _wrong_transport(kind: str) -> ApiError:
    if kind == "mutation":
        return ApiError(405, "method_not_allowed", "Send a mutation with POST.")
    detail = "Subscribe over a WebSocket, or with `Accept: text/event-stream`."
    return ApiError(400, "malformed_request", detail)


async def _execute(executor: CountingExecutor) -> ExecutionResult:
    result: Any = await await_maybe(executor.execute_operation())
    errors = list(result.errors or ())
    if more := executor.context_value.errors_left_out:
        detail = f"{more:,} more fields failed, and their errors are left out."
        errors.append(graphql.located_error(ApiError(400, "too_many_errors", detail)))
    return ExecutionResult(result.data, [_with_code(error) for error in errors] or None)


async def _results(
    executor: CountingExecutor | PreExecutionError,
) -> AsyncGenerator[ExecutionResult, None]:
    if not isinstance(executor, Executor):
        yield executor
        return
    if executor.operation.operation != OperationType.SUBSCRIPTION:
        with as_one_request():
            result = await _execute(executor)
        yield result
        return
    events: Any = await await_maybe(graphql.create_source_event_stream(executor))
    if isinstance(events, graphql.ExecutionResult):
        yield _not_run(events.errors or ())
        return
    async with contextlib.aclosing(events):
        try:
            async for event in events:
                yield await _execute(executor.build_per_event_executor(event))
        except Exception as failure:
            error = _with_code(graphql.located_error(explain(failure)))
            yield ExecutionResult(data=None, errors=[error])


def _not_run(errors: Iterable[GraphQLError]) -> PreExecutionError:
    return PreExecutionError(data=None, errors=[_with_code(error) for error in errors])


def _with_code(error: GraphQLError) -> GraphQLError:
    """Gives an error the code that REST would, and hides the text of one we did not foresee."""
    if error.path is None and not isinstance(error.original_error, ApiError):
        cause = ApiError(
            400, "invalid_query", error.message[:500].encode(errors="replace").decode()
        )
    else:
        cause = explain(error.original_error or error)
    error.message, error.extensions = cause.detail, graphql_extensions(cause)
    return error
