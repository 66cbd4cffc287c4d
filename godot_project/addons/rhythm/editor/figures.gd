@tool
## Numbers as the chart editor writes them.


## With at most this many decimals, and none if it is whole.
static func write(number: float, decimals: int = 3) -> String:
	return String.num(number, decimals).trim_suffix(".0")
