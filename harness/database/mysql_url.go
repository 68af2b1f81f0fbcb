package database

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// mysqlConfig passes none of the URL's options to the driver: they are the
// app's too, and the driver would run those it does not know as SET statements.
func mysqlConfig(text string) (*mysql.Config, error) {
	address, err := url.Parse(text)
	// The parser's message quotes the URL. A late @ is a password's / or # ending the host early.
	if err != nil || address.Opaque != "" || strings.Contains(address.Path+address.Fragment, "@") {
		return nil, errors.New("database.url is not a valid MySQL URL: write mysql://user:password@host:port/database, and percent-encode its password")
	}
	config := mysql.NewConfig()
	if config.DBName = strings.TrimPrefix(address.Path, "/"); config.DBName == "" {
		return nil, errors.New("database.url names no database: end it with /name, and percent-encode its password")
	}
	options := map[string]string{}
	for name, values := range address.Query() {
		options[strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))] = values[0]
	}
	password, _ := address.User.Password()
	config.User, config.Passwd = cmp.Or(address.User.Username(), options["user"]), cmp.Or(password, options["password"])
	config.Logger = &mysql.NopLogger{}
	if socket := cmp.Or(options["socket"], options["socketpath"], options["unixsocket"]); socket != "" {
		config.Net, config.Addr = "unix", socket
		return config, nil
	}
	config.Net, config.Addr = "tcp", net.JoinHostPort(cmp.Or(address.Hostname(), "localhost"), cmp.Or(address.Port(), "3306"))
	return config, configureTLS(config, options)
}

// configureTLS knows the spellings of the usual client libraries.
func configureTLS(config *mysql.Config, options map[string]string) error {
	mode := cmp.Or(options["sslmode"], options["tls"], options["sslaccept"], options["ssl"])
	authority := options["sslca"]
	if mode == "" && authority != "" {
		mode = "true"
	}
	switch mode = strings.ToLower(mode); mode {
	case "disabled", "disable", "false":
	case "", "preferred", "prefer":
		config.TLSConfig = "preferred"
	case "required", "require", "skip-verify", "accept_invalid_certs":
		config.TLSConfig = "skip-verify"
	case "verify_ca", "verify_identity", "verify-ca", "verify-full", "true", "strict", `{"rejectunauthorized":true}`:
		config.TLS = &tls.Config{}
	default:
		return fmt.Errorf("database.url has the TLS mode %q: set ssl-mode to disabled, preferred, required or verify_identity", mode)
	}
	if config.TLS == nil || authority == "" {
		return nil
	}
	certificates, err := os.ReadFile(authority)
	if err != nil {
		return fmt.Errorf("ssl-ca in database.url: %w", err)
	}
	if config.TLS.RootCAs = x509.NewCertPool(); !config.TLS.RootCAs.AppendCertsFromPEM(certificates) {
		return fmt.Errorf("ssl-ca in database.url: %s holds no PEM certificate", authority)
	}
	return nil
}

func mysqlSecrets(url string) []string {
	config, err := mysqlConfig(url)
	if err != nil {
		return passwordSpellings(url, "")
	}
	return passwordSpellings(url, config.Passwd)
}
