package fix

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

var dtypeNames = regexp.MustCompile(`\b(u?int(8|16|32|64)|float(16|32|64)?|double)\b`)

// dtypesIn lists the dtypes that a message names, in order.
func dtypesIn(message string) (dtypes []tensor.DType) {
	for _, name := range dtypeNames.FindAllString(message, -1) {
		dtype, _ := tensor.ParseDType(cmp.Or(map[string]string{"float": "float32", "double": "float64"}[name], name))
		if !slices.Contains(dtypes, dtype) {
			dtypes = append(dtypes, dtype)
		}
	}
	return dtypes
}

// wider returns the dtype that holds more: a float before any integer.
func wider(a, b tensor.DType) tensor.DType {
	_, highestA := a.Range()
	_, highestB := b.Range()
	if a.IsFloat() == b.IsFloat() && highestA >= highestB || a.IsFloat() && !b.IsFloat() {
		return a
	}
	return b
}

// castOperand casts the narrower of two dtypes that an op cannot mix.
func castOperand(p *problem) (proposals []proposal) {
	dtypes, nodes := dtypesIn(p.Message), p.around(p.Span)
	if len(dtypes) != 2 || len(nodes) == 0 || p.onData() {
		return nil
	}
	wide := wider(dtypes[0], dtypes[1])
	var operands []syntax.Expr
	switch node := nodes[0].(type) {
	case *syntax.Binary:
		operands = []syntax.Expr{node.Left, node.Right}
	case *syntax.Compare:
		operands = node.Operands
	case *syntax.AugAssign:
		target := p.Text(node.Target)
		operands = []syntax.Expr{node.Value}
		proposals = append(proposals, p.castProposal(wide, p.before(node, p.code("%s = tf.cast(%[1]s, %s)", target, p.dtype(wide)))))
	case *syntax.Call:
		if lastName(node.Func) == "convert_to_tensor" {
			return []proposal{{title: "Convert the dtype with tf.cast", edits: []Edit{replace(node.Func, p.code("tf.cast"))}}}
		}
		for _, arg := range node.Args {
			if listed, ok := items(arg); ok {
				operands = append(operands, listed...)
			} else {
				operands = append(operands, arg)
			}
		}
	}
	for _, operand := range operands {
		if _, isLiteral := operand.(*syntax.Literal); !isLiteral && !p.isCastTo(operand, wide) {
			proposals = append(proposals, p.castProposal(wide, surround(operand, p.code("tf.cast("), ", "+p.dtype(wide)+")")...))
		}
	}
	return proposals
}

func (p *problem) isCastTo(operand syntax.Expr, dtype tensor.DType) bool {
	call, ok := operand.(*syntax.Call)
	return ok && lastName(call.Func) == "cast" && lastName(argument(call, 1, "dtype")) == dtype.String()
}

func (p *problem) castProposal(dtype tensor.DType, edits ...Edit) proposal {
	return proposal{title: "Cast to " + dtype.String(), note: "tf.cast keeps the values; it does not scale them.", edits: edits, isGuess: true}
}
