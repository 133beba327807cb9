package writ.action_test

import data.writ.fixture_test as fixture

test_a_tool_that_was_not_granted_is_denied[name] if {
	some name in ["other", "Tool", "tool.more", ""]
	fixture.codes({}, {"action": {"name": name}}) == ["action.not_granted"]
}

test_a_mistake_in_the_grant_denies[grant] if {
	some grant in [{"limit": {"amount": 1}}, {"purposes": false}, {"destinations": null}, {"limits": [1]}, null, true, []]
	"action.misconfigured" in fixture.codes(fixture.grant(grant), fixture.arguments({"amount": 1}))
}

test_only_listed_arguments_are_accepted if {
	grant := fixture.grant({"arguments": ["title", "body"]})
	fixture.codes(grant, fixture.arguments({"title": 1})) == []
	fixture.codes(grant, fixture.arguments({"title": 1, "headers": {}, "Body": null})) == ["action.unknown_argument"]
}
