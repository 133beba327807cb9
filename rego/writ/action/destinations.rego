package writ.action

import data.writ.config
import data.writ.text

# One test spares a tool without destinations all the rules below.
deny contains objection if {
	config.grant.destinations
	some objection in _destination_objections
}

_destination_objections contains {"code": "action.destination_missing", "message": message} if {
	count(destinations) == 0
	message := sprintf(
		"%s needs a destination. Send it in one of these arguments: %s.",
		[input.action.name, text.list(destination_arguments)],
	)
}

_destination_objections contains {"code": "action.destination_invalid", "message": message} if {
	some argument, values in destinations
	some destination in values
	not host(destination)
	message := sprintf(
		"Cannot tell where %s leads. Send a bare e-mail address, an https URL with no user or port, or a list of those.",
		[argument],
	)
}

_destination_objections contains {"code": "action.destination_not_allowed", "message": message} if {
	domains := config.grant.destinations
	some argument, values in destinations
	outside := min({name | some destination in values; name := host(destination); not covered(name, domains)})
	message := sprintf(
		"The argument %s leads to %s, and %s may reach only: %s. Change it, or add to the destinations in data.yaml.",
		[argument, text.show(outside), input.action.name, text.list(domains)],
	)
}

_destination_objections contains {"code": "action.misconfigured", "message": message} if {
	some name in data.config.destination_arguments
	not is_string(name)
	message := "destination_arguments in data.yaml must be a list of names."
}

# METADATA
# description: The names of the arguments that hold destinations, in lower case.
destination_arguments contains lower(name) if {
	some name in data.config.destination_arguments
	is_string(name)
}

# METADATA
# description: The destinations that the check names, by argument.
destinations[argument] contains destination if {
	some name, value in input.action.properties
	is_string(name)
	argument := lower(upper(name))
	argument in destination_arguments
	value != null
	some destination in _as_list(value)
}

_as_list(value) := value if {
	is_array(value)
} else := [value]

# METADATA
# description: |
#   Only forms that every parser reads alike have a host: ASCII, with no display name, source route,
#   user, backslash or white space. The match comes before lower, which turns some other letters into ASCII.
host(destination) := lower(match[1]) if {
	is_string(destination)
	some pattern in [
		`^[\w.+'-]+@((?:[A-Za-z0-9-]+\.)*[A-Za-z0-9-]+)$`,
		`^[Hh][Tt][Tt][Pp][Ss]://((?:[A-Za-z0-9-]+\.)*[A-Za-z0-9-]+)(?::443)?(?:[/?#][!-\[\]-~]*)?$`,
	]
	some match in regex.find_all_string_submatch_n(pattern, destination, 1)
}

# METADATA
# description: Holds when a host's name is among the domains.
covered(name, domains) if {
	some domain in domains
	is_string(domain)
	_matches(name, lower(domain))
}

_matches(name, domain) if name == domain

_matches(name, domain) if {
	startswith(domain, "*.")
	endswith(name, trim_prefix(domain, "*"))
}
