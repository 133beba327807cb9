package writ.identity_test

import data.writ.fixture_test as fixture

test_only_agents_are_covered if fixture.codes({}, {"subject": {"type": "user"}}) == ["identity.not_an_agent"]

test_an_unknown_agent_is_denied[id] if {
	some id in ["other", "Bot", "bot ", ""]
	fixture.codes({}, {"subject": {"id": id}}) == ["identity.unknown_agent"]
}

test_a_caller_speaks_only_for_its_agents if {
	fixture.codes({}, {"writ": {"caller": {"id": "other", "roles": ["admin"]}}}) == ["identity.caller_not_allowed"]
}

test_a_suspended_agent_is_denied if fixture.codes(fixture.agent({"suspended": true}), {}) == ["identity.suspended"]

test_a_lifted_suspension_allows if fixture.codes(fixture.agent({"suspended": false}), {}) == []

test_a_mistake_in_the_entry_denies[entry] if {
	some entry in [{"suspend": true}, {"suspended": "yes"}, {"suspended": null}, {"callers": "runtime"}, null, false, []]
	"identity.misconfigured" in fixture.codes(fixture.agent(entry), {})
}

test_one_of_the_roles_is_enough if fixture.codes(fixture.grant({"roles": ["finance", "runtime"]}), {}) == []

test_a_claimed_role_does_not_count if {
	claim := {"subject": {"properties": {"roles": ["finance"]}}}
	fixture.codes(fixture.grant({"roles": ["finance"]}), claim) == ["identity.role_missing"]
}
