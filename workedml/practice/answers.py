"""Read a number as people type it. Every operand is a float, so no expression can take long."""

import ast
import math
import operator
import re

from simpleeval import InvalidExpression, SimpleEval

from workedml.errors import InputError

MAX_ANSWER = 200  # characters
FUNCTIONS = {
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "exp": math.exp,
    "sqrt": math.sqrt,
}
CONSTANTS = {"e": math.e, "pi": math.pi}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_SPELLINGS = str.maketrans(
    dict(zip("−–×·÷[]{}₀₁₂", "--**/()()012", strict=True))
    | {"^": "**", "²": "**2", "³": "**3", "√": "sqrt", "π": "pi", "∞": "inf", "_": ""}
    | {"½": "(1/2)", "¼": "(1/4)", "¾": "(3/4)"}
)
_TOKEN = re.compile(
    r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(?P<percent>%)?"
    rf"|{'|'.join(sorted(FUNCTIONS | CONSTANTS, key=len, reverse=True))}|\*\*|[-+*/()]|(?P<other>\S)",
    re.ASCII,
)
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")


def readings(typed: str) -> tuple[float, ...]:
    """What `typed` may mean. There are two readings where a comma may mark decimals or thousands, as in 9,999."""
    if len(typed) > MAX_ANSWER:
        raise InputError(f"An answer has at most {MAX_ANSWER} characters.")
    plain = typed.lower().translate(_SPELLINGS).strip().lstrip("=≈ ")
    if re.fullmatch(r"[-+]?inf(inity)?", plain):
        return (float(plain),)
    values, errors = [], []
    for spelling in dict.fromkeys([plain, _THOUSANDS.sub(lambda digits: digits[0].replace(",", ""), plain)]):
        try:
            values.append(_evaluate(spelling.replace(",", "."), typed.strip()))
        except InputError as error:
            errors.append(error)
    if not values:
        raise errors[-1]
    return tuple(values)


def _evaluate(plain: str, typed: str) -> float:
    evaluator = SimpleEval(operators=_OPERATORS, functions=FUNCTIONS, names=CONSTANTS)
    try:
        value = float(evaluator.eval(_as_python(plain)))
    except (SyntaxError, InvalidExpression, TypeError):
        raise InputError(
            f"“{typed}” cannot be read. Type a number or a calculation, such as 0.25, 1/4, 25% or ln(4)/2."
        ) from None
    except (ZeroDivisionError, ValueError):
        raise InputError(f"“{typed}” has no value. Look for a division by 0, or a log or root out of range.") from None
    except OverflowError:
        value = math.inf
    if not math.isfinite(value):
        raise InputError(f"“{typed}” is too large. Check its powers.")
    return value


def _as_python(plain: str) -> str:
    """Numbers become floats, and the brackets of `ln 4` and the times sign of `2 ln(4)` are put in."""
    parts, last = [], ""
    for token in _TOKEN.finditer(plain):
        word = token[0]
        if token["other"] or (token["number"] and last == "number"):
            raise SyntaxError(word)
        if token["number"]:
            number = float(token["number"]) / (100 if token["percent"] else 1)
            if math.isinf(number):
                raise OverflowError(word)
            word = repr(number)
        if last in FUNCTIONS and word != "(":
            word = f"({word})"
        elif last in ("number", ")", *CONSTANTS) and (word == "(" or word[0].isalnum()):
            parts.append("*")
        parts.append(word)
        last = "number" if token["number"] else token[0]
    return " ".join(parts)
