"""Makes a test's statements plain: helpers written out, loops unrolled, constants filled in."""

from __future__ import annotations

import ast
from copy import deepcopy

from .assertions import is_raises
from .flow import Flow, only_compared
from .library import SHORT_LITERAL, Library
from .programs import with_plain_runs
from .syntax import (
    WIDTH,
    Function,
    assignment,
    bound,
    dotted,
    expression,
    given_arguments,
    is_immutable,
    is_text,
    outer_names,
    renamed,
    substituted,
    unused_name,
    used,
    walk,
)

MAX_UNROLLED = 50
_CLOCKS = {"random", "time"}
_SIMPLE = (ast.Assign, ast.Expr, ast.Assert, ast.AugAssign)
_RUN_LATER = (ast.Lambda, Function, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Simplifier:
    def __init__(self, library: Library, flow: Flow) -> None:
        self._library = library
        self._flow = flow

    def simplified(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        names = bound(*statements) | used(*statements)
        expanded = self._expanded(statements, [], names, ())
        constants = self._library.constants(
            used(*expanded) - bound(*expanded) - _in_f_strings(expanded)
        )
        expanded = [substituted(statement, constants) for statement in expanded]
        filled = with_plain_runs(self._filled_in(expanded, set()), self._library, self._flow)
        return self._flow.without_unused(filled)

    def _expanded(
        self,
        statements: list[ast.stmt],
        before: list[ast.stmt],
        taken: set[str],
        open_: tuple[str, ...],
    ) -> list[ast.stmt]:
        """`open_` names the helpers that are being written out, so that recursion ends."""
        done: list[ast.stmt] = []
        for statement in statements:
            context = before + done
            if is_text(statement):
                continue
            if isinstance(statement, ast.With):
                statement.items[-1].context_expr = self._returned(statement.items[-1].context_expr)
            if isinstance(statement, ast.With) and not is_raises(statement):
                header = ast.With(statement.items, [ast.Assert(ast.Constant(True))], lineno=0)
                inner = self._expanded(statement.body, [*context, header], taken, open_)
                statement.body = inner or [ast.Pass()]
                done.append(statement)
            elif (body := self._helper_body(statement, taken, open_)) is not None:
                helper = dotted(getattr(statement, "value", None))
                done += self._expanded(body, context, taken | bound(*body), (*open_, helper))
            elif (body := self._parts(statement, context)) is not None:
                done += self._expanded(body, context, taken, open_)
            else:
                done.append(statement)
        return done

    def _parts(self, statement: ast.stmt, before: list[ast.stmt]) -> list[ast.stmt] | None:
        match statement:
            case ast.For(target=target, body=body, orelse=[]) if self._library.checks(*body):
                jumps = any(isinstance(node, ast.Break | ast.Continue) for node in walk(body))
                if jumps or not bound(target) & used(*body):
                    return None
                items = self._flow.items(statement.iter, before)
                if items and len(items) <= MAX_UNROLLED:
                    return [
                        s for item in items for s in deepcopy([assignment(target, item), *body])
                    ]
            case ast.If() if self._library.checks(statement):
                answer = self._flow.known_value(expression("bool(_0)", statement.test), before)
                return {"True": statement.body, "False": statement.orelse}.get(answer or "")
            case ast.Assert(test=ast.BoolOp(op=ast.And(), values=values)):
                return [ast.copy_location(ast.Assert(value), statement) for value in values]
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                return [assignment(target, value)]
            case ast.Assign(
                targets=[ast.Tuple(elts=targets)],
                value=ast.Tuple(elts=values) | ast.List(elts=values),
            ):
                starred = any(isinstance(node, ast.Starred) for node in targets + values)
                if (
                    len(targets) == len(values)
                    and not starred
                    and not bound(*targets) & used(*values)
                ):
                    return list(map(assignment, targets, values))
        return None

    def _returned(self, manager: ast.expr) -> ast.expr:
        """`raises(...)` itself, for a call of a helper that only returns that."""
        helper = self._library.function(dotted(manager))
        body = [statement for statement in helper.body if not is_text(statement)] if helper else []
        match body:
            case [ast.Return(value=ast.Call(func=ast.Name(id="raises")) as value)] if helper:
                if isinstance(manager, ast.Call) and (
                    arguments := given_arguments(manager, helper)
                ):
                    return substituted(value, arguments)
        return manager

    def _helper_body(
        self, statement: ast.stmt, taken: set[str], open_: tuple[str, ...]
    ) -> list[ast.stmt] | None:
        call = statement.value if isinstance(statement, ast.Expr) else None
        helper = self._library.function(dotted(call))
        if not (helper and isinstance(call, ast.Call) and self._library.checks(call)):
            return None
        leaves = (ast.Return, ast.Yield, ast.Global, ast.Nonlocal, Function)
        if helper.decorator_list or any(isinstance(node, leaves) for node in walk(helper.body)):
            return None
        arguments = given_arguments(call, helper)
        if arguments is None or helper.name in (*open_, *used(*helper.body)):
            return None
        local = set(arguments) | bound(*helper.body)
        names = {name: unused_name(name, taken | local - {name}) for name in local}
        for name, value in list(arguments.items()):
            if isinstance(value, ast.Name) and name not in bound(*helper.body):
                names[name] = value.id
                del arguments[name]
        given = [assignment(names[name], value) for name, value in arguments.items()]
        body = renamed(helper.body, names)
        for node in walk(body):
            if isinstance(node, ast.Assert):
                node.lineno = getattr(statement, "lineno", 0)
        return given + body

    def _filled_in(self, statements: list[ast.stmt], needed_later: set[str]) -> list[ast.stmt]:
        """Each variable that only names a value for a moment gives way to that value."""
        statements = list(statements)
        kept = needed_later | self._library.variables_of_helpers
        kept |= used(*(node for node in walk(statements) if isinstance(node, Function)))
        kept |= _in_f_strings(statements)
        index = 0
        while index < len(statements):
            statement = statements[index]
            if isinstance(statement, ast.With) and not is_raises(statement):
                later = needed_later | used(*statements[index + 1 :])
                statement.body = self._filled_in(statement.body, later) or [ast.Pass()]
            if not bound(statement) & kept and self._fill_in(statements, index):
                index = max(index - 1, 0)  # the one before may now stand next to its use
            else:
                index += 1
        return statements

    def _fill_in(self, statements: list[ast.stmt], index: int) -> bool:
        match statements[index]:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                pass
            case _:
                return False
        users: list[int] = []
        for number in range(index + 1, len(statements)):
            statement = statements[number]
            users += [number] * (name in used(statement))
            if name in bound(statement):
                if not isinstance(statement, ast.Assign):
                    return False
                break
        mentions = [
            node
            for number in users
            for node in outer_names(statements[number])
            if node.id == name and isinstance(node.ctx, ast.Load)
        ]
        if is_immutable(value):
            fits = len(mentions) <= 1 or len(ast.unparse(value)) <= SHORT_LITERAL
        elif len(mentions) != 1 or not _runs_once(statements[users[0]], name):
            fits = False
        else:
            fits = self._may_move(
                value, statements[:index], statements[index + 1 : users[0] + 1], name
            )
        if fits:
            for number in users:
                statements[number] = substituted(statements[number], {name: value})
            del statements[index]
        return fits

    def _may_move(
        self, value: ast.expr, before: list[ast.stmt], until: list[ast.stmt], name: str
    ) -> bool:
        """Whether `value` is the same when it is worked out in the last of `until`."""
        reach = self._library.reach(value)
        changing = self._library.changeable(value) | self._library.solution_names
        if not reach or not reach & (changing | bound(*before, *until) | _CLOCKS):
            return True
        if len(until) > 1 or not isinstance(until[0], ast.Assert):
            return False
        if len(ast.unparse(value)) > WIDTH // 2 and name not in only_compared(until[0]):
            return False
        others = self._library.reach(until[0]) - {name}
        return isinstance(value, ast.Name) or not others & self._flow.affected(before)


def _in_f_strings(statements: list[ast.stmt]) -> set[str]:
    """Before Python 3.12, not every literal can be written there."""
    return used(*(node for node in walk(statements) if isinstance(node, ast.JoinedStr)))


def _runs_once(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.With) and is_raises(statement):
        return all(_runs_once(inner, name) for inner in statement.body)
    later = (node for node in ast.walk(statement) if isinstance(node, _RUN_LATER))
    stored = (n for n in ast.walk(statement) if isinstance(getattr(n, "ctx", None), ast.Store))
    return isinstance(statement, _SIMPLE) and name not in used(*later, *stored)
