package database_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/harness/database"
	"github.com/webmcptest/webmcptest/internal/process"
)

func mysqlProgram(t testing.TB) string {
	if path := os.Getenv("WEBMCPTEST_MYSQLD"); path != "" {
		return path
	}
	for _, name := range []string{"mariadbd", "/usr/sbin/mariadbd", "mysqld", "/usr/sbin/mysqld"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("WEBMCPTEST_REQUIRE_MYSQL") == "1" {
		t.Fatal("WEBMCPTEST_REQUIRE_MYSQL=1 asks for mariadbd or mysqld, and neither is installed")
	}
	t.Skip("neither mariadbd nor mysqld is installed")
	return ""
}

// serveMySQL starts a private server, which the engine "mysql" then uses instead of a container.
func serveMySQL(t testing.TB) {
	g, program, dir, password := NewWithT(t), mysqlProgram(t), t.TempDir(), rand.Text()
	common := []string{"--no-defaults", "--datadir=" + filepath.Join(dir, "data"), "--innodb-flush-log-at-trx-commit=0"}
	if os.Getuid() == 0 {
		common = append(common, "--user=root")
	}

	version, err := exec.Command(program, "--version").Output()
	g.Expect(err).NotTo(HaveOccurred())
	install := exec.Command(program, append(common, "--initialize-insecure")...)
	if strings.Contains(string(version), "MariaDB") {
		install = exec.Command("mariadb-install-db", append(common, "--skip-test-db")...)
	}
	output, err := install.CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), string(output))

	first := filepath.Join(dir, "first.sql")
	g.Expect(os.WriteFile(first, fmt.Appendf(nil,
		"alter user root@localhost identified by '%s';\ncreate database app_template;\n", password), 0o600)).To(Succeed())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	g.Expect(err).NotTo(HaveOccurred())
	address := listener.Addr().(*net.TCPAddr)
	g.Expect(listener.Close()).To(Succeed())

	var log process.Log
	command := exec.Command(program, append(common, "--bind-address=127.0.0.1", fmt.Sprint("--port=", address.Port),
		"--socket=socket", "--loose-mysqlx=off", "--skip-log-bin", "--init-file="+first, "--character-set-server=utf8mb4",
		"--secure-file-priv=", "--default-time-zone=-08:00")...)
	command.Stdout, command.Stderr = &log, &log
	server, err := process.Start(command)
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() {
		server.Kill()
		<-server.Done()
	})

	pool, err := database.OpenMySQLWriter(fmt.Sprintf("mysql://root:%s@%s/app_template", password, address))
	g.Expect(err).NotTo(HaveOccurred())
	defer func() { _ = pool.Close() }()
	g.Eventually(pool.Ping, "1m", "50ms").Should(Succeed(), log.String)
	t.Cleanup(database.UseMySQLServer(address.String(), password))
}
