package writ.handling_test

import data.writ.fixture_test as fixture

test_a_listed_purpose_is_allowed if {
	fixture.codes(fixture.grant({"purposes": ["support"]}), {"context": {"purpose": "support"}}) == []
}

test_any_other_purpose_is_denied[context] if {
	some context in [{}, {"purpose": "marketing"}, {"purpose": null}, {"purpose": ["support"]}]
	fixture.codes(fixture.grant({"purposes": ["support"]}), {"context": context}) == ["data.purpose_not_allowed"]
}
