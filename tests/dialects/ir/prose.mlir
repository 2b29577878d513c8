prose.say "say \22hi\22"
prose.say "a\\b */"
prose.say "{0}`"
prose.say "two\0A```\0Alines"
prose.say "gr\C3\B6\C3\9Fe"
"prose.\22); panic!(\22 `{}` \\"() : () -> ()
func.func private @f(!prose.odd.one<1>)
