package stdlib

import "github.com/tensorloupe/tensorloupe/internal/python"

func defineOperator(lib *python.Library) {
	for name, op := range map[string]python.Op{
		"add": python.OpAdd, "concat": python.OpAdd, "sub": python.OpSub, "mul": python.OpMul, "matmul": python.OpMatMul,
		"truediv": python.OpDiv, "floordiv": python.OpFloorDiv, "mod": python.OpMod, "pow": python.OpPow,
		"lshift": python.OpLShift, "rshift": python.OpRShift, "and_": python.OpAnd, "or_": python.OpOr, "xor": python.OpXor,
	} {
		lib.Def("operator."+name+"(a, b, /)", func(c *call) value { return c.Binary(op, c.At(0), c.At(1)) })
	}
	for name, op := range map[string]python.Op{
		"eq": python.OpEq, "ne": python.OpNe, "lt": python.OpLt, "le": python.OpLe, "gt": python.OpGt, "ge": python.OpGe,
	} {
		lib.Def("operator."+name+"(a, b, /)", func(c *call) value { return c.Compare(op, c.At(0), c.At(1)) })
	}
	for name, op := range map[string]python.Op{"neg": python.OpNeg, "pos": python.OpPos, "invert": python.OpInvert, "abs": python.OpAbs} {
		lib.Def("operator."+name+"(a, /)", func(c *call) value { return c.Unary(op, c.At(0)) })
	}
	lib.Def("operator.not_(a, /)", func(c *call) value { return python.Bool(!c.Bool("a")) })
	lib.Def("operator.truth(a, /)", func(c *call) value { return python.Bool(c.Bool("a")) })
	lib.Def("operator.index(a, /)", func(c *call) value { return c.ToInteger(c.At(0)) })
	lib.Def("operator.is_(a, b, /)", func(c *call) value { return python.Bool(python.Is(c.At(0), c.At(1))) })
	lib.Def("operator.contains(a, b, /)", func(c *call) value { return python.Bool(c.Contains(c.At(0), c.At(1))) })
	lib.Def("operator.getitem(a, b, /)", func(c *call) value { return c.GetItem(c.At(0), c.At(1)) })
}
