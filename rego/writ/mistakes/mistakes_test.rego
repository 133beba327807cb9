package writ.mistakes_test

import data.writ.fixture_test as fixture
import data.writ.mistakes

test_sound_data_has_none if count(_found({})) == 0

test_the_whole_line_names_the_place_and_the_mend if {
	_found(fixture.agent({"suspended": "yes"})) == {concat(" ", [
		"data.yaml: config.agents.bot.suspended is 'yes',",
		"and must be true or false, without quotes",
	])}
}

test_names_the_mistake[expected] if {
	some expected, changes in {
		"config.agent is not a known key": {"agent": {}},
		"config.agents is a list, and must be a mapping": {"agents": []},
		"config.default_classification is 'none', and must be one of": {"default_classification": "none"},
		"config.classifications gives secret as '4', which must be a number": {"classifications": {"secret": "4"}},
		"config.classifications.Secret must be named in lower-case": {"classifications": {"Secret": 4}},
		"config.destination_arguments holds 1": {"destination_arguments": [1]},
		"config.runs is null, and must be a mapping": {"runs": null},
		"config.runs.max_retries is not a known key": {"runs": {"max_retries": 1}},
		"config.runs.sensitive_from is 'secret', and must be one of": {"runs": {"sensitive_from": "secret"}},
		"config.runs.inside_destinations holds '@good.com'": {"runs": {"inside_destinations": ["@good.com"]}},
		"config.runs.max_denials is '5', and must be a number": {"runs": {"max_denials": "5"}},
		"config.runs.max_denials is 0, and must be a whole number, 1 or more": {"runs": {"max_denials": 0}},
		"config.agents.new.callers is missing": {"agents": {"new": {"clearance": "public", "tools": {}}}},
		"bot must be a mapping": fixture.agent(null),
		"bot.suspend is not a known key; use one of: callers,": fixture.agent({"suspend": true}),
		"bot.clearance is 'secret', and must be one of: confidential,": fixture.agent({"clearance": "secret"}),
		"bot.callers holds 'a, b', which must be one name": fixture.agent({"callers": ["a, b"]}),
		"bot.tools.memory.read.namespaces is missing": fixture.agent({"tools": {"memory.read": {}}}),
		"tool must be a mapping": fixture.grant(null),
		"tool.limit is not a known key": fixture.grant({"limit": {"amount": 1}}),
		"tool.limits is empty": fixture.grant({"limits": {}}),
		"tool.limits gives amount as '500', which must be a number": fixture.grant({"limits": {"amount": "500"}}),
		"tool.limits gives amount as -1": fixture.grant({"limits": {"amount": -1}}),
		"tool.run_limits is empty": fixture.grant({"run_limits": {}}),
		"tool.run_limits gives amount as '500', which must be a number": fixture.grant({"run_limits": {"amount": "500"}}),
		"tool.max_failures is 1.5, and must be a whole number": fixture.grant({"max_failures": 1.5}),
		"tool.needs_run is 'yes', and must be true or false": fixture.grant({"needs_run": "yes"}),
		"tool.purposes is 'support', and must be a list": fixture.grant({"purposes": "support"}),
		"tool.destinations holds '@good.com'": fixture.grant({"destinations": ["@good.com"]}),
		"tool.namespaces holds 'notes/'": fixture.grant({"namespaces": ["notes/"]}),
		"tool.personal_data holds 'credential'": fixture.grant({"personal_data": ["credential"]}),
	}

	found := _found(changes)
	count(found) == 1
	contains(min(found), expected)
}

test_every_grant_of_a_summed_tool_adds_to_the_total if {
	helper := {"agents": {"helper": fixture.config.agents.bot}}
	changes := object.union(fixture.grant({"run_limits": {"amount": 1}}), helper)
	_found(changes) == {concat(" ", [
		"data.yaml: config.agents.helper.tools.tool.run_limits must limit amount,",
		"as another agent's does, since they share a run's total",
	])}
}

test_a_file_without_config_is_a_mistake if {
	"data.yaml: config is missing" in mistakes.found with data.config as false
}

_found(changes) := found if {
	changed := object.union(fixture.config, changes)
	found := mistakes.found with data.config as changed
}
