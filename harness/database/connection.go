package database

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"regexp"
	"slices"
)

var writtenPassword = regexp.MustCompile(`^[^/]*//[^:/]*:([^/]*)@|[?&](?:ssl)?password=([^&]*)`)

// passwordSpellings gives the password both decoded and as the URL spells it.
func passwordSpellings(url, decoded string) []string {
	secrets := []string{decoded}
	for _, match := range writtenPassword.FindAllStringSubmatch(url, -1) {
		secrets = append(secrets, match[1:]...)
	}
	return slices.Compact(slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" }))
}

// connectionLost knows the network's errors, which all drivers pass on.
func connectionLost(err error) bool {
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
