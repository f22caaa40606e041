package mp3

import (
	"strconv"
	"sync"
)

// codeBooks has the Huffman codes of the standard's table B.7, by their numbers there. Each lists
// its words in ascending order, so their lengths decide their bits. A word is a letter for its
// length, with "a" for 1, and two hexadecimal digits for its pair of values. Book 32 has four
// values of one bit in the second digit.
var codeBooks = [...]string{
	1: "c11c01b10a00",
	2: "f22f02e12e21e20c11c01c10a00",
	3: "f22f02e12e21e20c10b11b01b00",
	5: "h33h23g32f31g13g03g30g22f12f21f02f20c11c01c10a00",
	6: "g33g03f23f32f30e13e31e22e02d12d21d20c01b11c10c00",
	7: "j55j45j54j53i35i44i25i52h15h51i05i34h50i43i33h24h42g14g41g40h04h23h32h03g13g31g30g22f12e21f02f20d11c01c10a00",
	8: "k55k54j45i53j35j44i25i52i05h15h51i34i43i50i33h24h42h14g41h04h40h23h32h13h31h03h30f22f02f20d12d21b11c01c10b00",
	9: "i55i45h35h53i54i05h44h25h52h15g51g34g43h50h04g24g42g33g40f14f41f23f32e13e31f03f30e22e02d12d21d20c11c01c10c00",
	10: "k77k67k76k57k75k66j47j74j56j65j37j73j46k55k54j63i27i72j64j07i70i62j45j35i06j53j44h17h71i36i26j25j52i15i51j34j43h16h61h60" +
		"i05i50i24i42i33i04h14h41h40h23h32h03g13g31g30g22f12f21f02f20d11c01c10a00",
	11: "j77j67j76j75j66j47j74k57k55j56j65i37i73i46j45j54j35j53h27h72i64i07g71h17h70h36h63h60i44i25i52i05h15g62h26h06g16g61h51h34" +
		"h50i43i33h24h42h14h41h04h40g23g32f13f31g03g30f22e21d12e02e20c11c01c10b00",
	12: "j77j67i76i57i75i66i47i74i65h56h37i73i55h27h72h46h64h17h71i07i70h36h63h45h54h44i06i05g26g62g61h16h60h35h53h25h52g15g51g34" +
		"g43h50h04g24g42g14f33f41f23f32g40g03f30e13e31e22d12d21e02e20d00c11c01c10",
	13: "sFEsFCrFDqEDpFFpEFpDFpEEpCFpDEpBFpFBpCEpDCqAFqE9oECoDDpFApCDoBEoEBo9FoF9oEAoBDoDBo8FoF8oCCpAEp9Eo8Ep7Fp7EnF7nDAoADoBCoCB" +
		"oF6n6FnE8n5Fn9DnD9nF5nE7nACnBBn4FnF4oCAoE6nF3m3Fn8DnD8m2FmF2n6En9Cm0FnC9n5EmABn7DnD7m4EnC8nD6m3EmB9n9BnAAl1FlF1lF0mBAmE5" +
		"mE4m8Cm6DmE3lE2m2Em0El1ElE1mE0m5DmD5m7CmC7m4Dm8BmB8mD4m9AmA9m6ClC6l3DmD3m7Bl2DlD2l1DlB7m5CmC5m99m7AlC3mA7m97l4BkD1l0DlD0" +
		"l8AlA8l4ClC4l6BlB6k3Ck2CkC2k5BlB5l89k1CkC1l98l0CkC0lB4l6AlA6l79k3BkB3l88l5Ak2BlA5l69kA4l78l87k94l77l76jB2j1BjB1k0BkB0k96" +
		"k4Ak3AkA3k59k95j2AjA2j1AjA1k0Ak68jA0k86k49j93k39k58k85k67j29j92k57k75j38j83k66k47k74k56k65k73i19i91j09j90j48j84j72k46k64" +
		"i28i82i18j37j27i17i71j55j07j70j36j63j45j54j26j62j35h81i08i80i16i61i06i60j53j44i25i52i05h15h51i34i43i50i24i42i33h14g41h04" +
		"h40h23h32g13g31g03g30g22f12f21f02f20d11d01c10a00",
	15: "mFFmEFmFEmDFlEEmFDmCFmFCmDEmEDmBFlFBmCEmEClDDlAFlFAlBElEBlCDlDCl9FlF9lEAlBDlDBl8FlF8lCCl9ElE9l7FlF7lADlDAlBCl6FmAEm0FkCB" +
		"kF6l8ElE8l5Fl9DkF5k7EkE7kACkCAkBBlD9l8Dk4FkF4k3FkF3kD8kE6k2FkF2l6ElF0k1FkF1k9CkC9k5EkABkBAkE5k7DkD7k4EkE4k8CkC8k3Ek6DkD6" +
		"kE3k9BkB9k2EkAAkE2k1EkE1l0ElE0k5DkD5k7CkC7k4Dk8BjD4kB8k9AkA9k6CkC6k3DjD3jD2k2Dk0Dj1Dj7BjB7jD1k5CkD0jC5j8AjA8j4CjC4j6BjB6" +
		"k99k0Cj3CjC3j7AjA7jA6kC0k0BiC2j2Cj5BjB5j1Cj89j98jC1j4BjB4j6Aj3Bj79iB3j97j88j2Bj5AiB2jA5j1BiB1jB0j69j96j4AjA4j78j87j3AiA3" +
		"i59i95i2AiA2i1AiA1j0AjA0i68i86i49i94i39i93j77j09i58i85i29i67i76i92h91i19i90i48i84i57i75i38i83i66i47h28h82h18h81i74i08i80" +
		"i56i65i37i73i46h27h72h64h17h55h71i07i70h36h63h45h54h26h62h16i06i60h35g61h53h44g25g52g15g51h05h50g34g43g24g42g33f41g14g04" +
		"f23f32g40g03f13f31f30e22e12e21e02e20c11d01d10c00",
	16: "kEFkFEkDFkFDkCFkFCkBFkFBjAFkFAk9FkF9kF8j8Fj7FjF7j6FjF6hFFj5FjF5i4FiF4iF3iF0j3FpCEqECqDDoDEoE9pEApD9nEEoEDoEBnBEnCDoDCoDB" +
		"nAEnCCoADoDAo7EoACnCAoC9o7Dn5EmBDhF2i2Fi0Fh1FhF1m9EnBCnCBn8EnE8n9DnE7nBBn8DnD8n6EmE6m9CnABnBAnE5nD7m4EnE4n8CmC8m3Em6DnD6" +
		"n9BnB9nAAmE1mD4nB8nA9m7BnB7nD0lE3m0EmE0m5DmD5m7CmC7m4Dm8Bm9Am6CmC6m3Dm5CmC5l0Dm8AmA8m99m4CmB6m7Al3Cm5Bm89l1ClC0m98m79kE2" +
		"l2El1ElD3l2DlD2lD1l3Bm97m88k1DlC4l6BlC3lA7k2ClC2lB5lC1l0Cl4BlB4l6AlA6kB3l5AlA5k2BkB2k1BkB1l0BlB0l69l96l4AlA4l78l87kA3l3A" +
		"l59k2Al95l68kA1l86l77k94l49l57k67jA2j1Ak0AkA0k39k93k58k85j29j92k76k09j19j91k90k48k84k75k38k83k66k28j82k47k74j18j81j80k08" +
		"k56j37j73k65k46j27j72k64k55j07i17i71j70j36j63j45j54j26i62i16i61j06j60i53j35j44i25i52h51i15i05i34i43i50i24i42i33h14h41i04" +
		"i40h23h32g13g31h03h30g22f12f21f02f20d11d01c10a00",
	24: "hEFhFEhDFhFDhCFhFChBFhFBgFAhAFh9FgF9gF8h8Fh7FgF7g6FgF6g5FgF5g4FgF4g3FgF3g2FgF2gF1h1FhF0i0FkEEkDEkEDkCEkECkDDkBEkEBkCDkDC" +
		"kAEkEAkBDkDBkCCk9EkE9kADkDAkBCkCBk8EkE8k9DkD9k7EkE7kACdFFkCAkBBk8DkD8l0ElE0k0DjE6k6Ek9CjC9j5EjBAjE5kABk7DjD7jE4j8CjC8k4E" +
		"k2Ej3Ej6DjD6jE3j9BjB9jAAjE2j1EjE1j5DjD5j7CjC7j4Dj8BjB8jD4j9AjA9j6CjC6j3DjD3j2DjD2j1Dj7BjB7jD1j5CjC5j8AjA8j99j4CjC4j6BjB6" +
		"kD0k0Cj3CjC3j7AjA7j2CjC2j5BjB5j1Cj89j98jC1j4BkC0k0Bj3BkB0k0Aj1AiB4j6AjA6j79j97kA0k09j90iB3i88j2Bj5AiB2jA5j1BjB1j69i96iA4" +
		"j4Aj78i87i3AiA3i59i95i2AiA2iA1i68i86i77i49i94i39i93i58i85i29i67i76i92i19i91i48i84i57i75i38i83i66i28i82i18i47i74i81j08j80" +
		"i56i65i17j07j70h73i37i27h72h46h64h55h71h36h63h45h54h26h62h16h61i06i60h35h53h44h25h52h15i05i50g51h34h43g24g42g33g14g41h04" +
		"h40g23g32f13f31g03g30f22e12e21f02f20d11d01d10d00",
	32: "f0Bf0Ff0Df0Ef07f05e09e06e03e0Ae0Cd02d01d04d08a00",
}

// escapeBits says, for the tables from 16 on, how many more bits follow a value of 15. Eight
// tables share each of the books 16 and 24.
var escapeBits = [16]int{1, 2, 3, 4, 6, 8, 10, 13, 4, 5, 6, 7, 8, 9, 11, 13}

const (
	quadBook    = 32
	longestWord = 19
	prefixBits  = 10
)

type word struct {
	end            int32 // the first number of longestWord bits that starts with a later word
	length, values uint8
}

type codeBook struct {
	words []word
	first [1 << prefixBits]uint8 // the first word that each prefix may start
}

// books is nil where a table has no words, so that all its values are 0.
var books = sync.OnceValue(func() (books [len(codeBooks)]*codeBook) {
	for number, text := range codeBooks {
		if text != "" {
			books[number] = parseBook(text)
		}
	}
	return books
})

func parseBook(text string) *codeBook {
	book := new(codeBook)
	var end int32
	prefix := int32(0)
	for ; text != ""; text = text[3:] {
		length := text[0] - 'a' + 1
		values, _ := strconv.ParseUint(text[1:3], 16, 8)
		end += 1 << (longestWord - length)
		for ; prefix<<(longestWord-prefixBits) < end; prefix++ {
			book.first[prefix] = uint8(len(book.words))
		}
		book.words = append(book.words, word{end, length, uint8(values)})
	}
	return book
}

func (b *codeBook) read(r *bitReader) int {
	bits := r.peek(longestWord)
	i := int(b.first[bits>>(longestWord-prefixBits)])
	for int(b.words[i].end) <= bits {
		i++
	}
	r.at += int(b.words[i].length)
	return int(b.words[i].values)
}
