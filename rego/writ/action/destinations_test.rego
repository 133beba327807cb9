package writ.action_test

import data.writ.fixture_test as fixture

test_a_listed_destination_is_allowed[to] if {
	some to in [
		"a@good.com", "O'Neil+x@GOOD.Com", "a@eu.mail.kind.org", ["a@good.com", "b@x.kind.org"],
		"https://good.com", "HTTPS://Good.com:443/a@b?c=d#e",
	]

	_destination_codes({"to": to, "bcc": null}) == []
}

test_any_other_domain_is_denied[to] if {
	some to in [
		"a@evil.com", "a@evilgood.com", "a@good.com.evil.com", "good.com@evil.com", "a@sub.good.com",
		"a@kind.org", "a@unkind.org", ["a@good.com", "b@evil.com", "c@worse.com"],
		"https://evil.com/good.com", "https://evil.com?@good.com", "https://evil.com#@good.com",
	]

	_destination_codes({"to": to}) == ["action.destination_not_allowed"]
}

test_an_ambiguous_destination_is_denied[to] if {
	some to in [
		"a@good.com@evil.com", "a@evil.com@good.com", "a@evil.com,b@good.com", "a%evil.com@good.com",
		"Ann <a@good.com>", "a@good.com\nBcc: b@evil.com", "a@good.com\n", "a@x.\u212aind.org", "good.com", "",
		"https://good.com@evil.com", "https://evil.com@good.com", `https://evil.com\@good.com`, "http://good.com",
		`https://good.com\.evil.com`, `https://good.com/\evil.com`, "https://good.com:8443", "//good.com",
		"https://good.com/ https://evil.com", 1, false, {"address": "a@good.com"}, [null], [["a@good.com"]],
	]

	_destination_codes({"to": to}) == ["action.destination_invalid"]
}

test_every_destination_argument_counts_in_any_case[name] if {
	some name in ["bcc", "Bcc", "TO", "url"]
	_destination_codes({"to": "a@good.com", name: "b@evil.com"}) == ["action.destination_not_allowed"]
}

test_a_destination_is_required[arguments] if {
	some arguments in [{}, {"to": null}, {"to": []}, {"address": "a@good.com"}]
	_destination_codes(arguments) == ["action.destination_missing"]
}

test_a_mistyped_argument_name_denies if {
	changes := object.union(fixture.grant({"destinations": ["good.com"]}), {"destination_arguments": ["to", ["bcc"]]})
	fixture.codes(changes, fixture.arguments({"to": "a@good.com"})) == ["action.misconfigured"]
}

_destination_codes(arguments) := fixture.codes(
	fixture.grant({"destinations": ["Good.com", "*.kind.org"]}),
	fixture.arguments(arguments),
)
