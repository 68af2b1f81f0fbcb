package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"
	"github.com/go-rod/rod/lib/cdp"
)

// stayOutOfCache keeps a page out of the back/forward cache, from which it would announce its tools
// out of order. A browser that we launch has that cache switched off.
const stayOutOfCache = "\nnavigator.locks?.request('webmcptest', {mode: 'shared'}, () => new Promise(() => {})).catch(() => {});"

// connectTo uses a browser that is already running, and proves that it has WebMCP. Closing it
// discards our contexts and leaves the browser running.
func connectTo(ctx context.Context, address string) (*Browser, error) {
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.Host == "" {
		return nil, errors.New("the browser's URL must be an address such as http://localhost:9222 or ws://localhost:3000")
	}
	// A hosted browser's address carries its token in the path, the query or the user.
	name := endpoint.Scheme + "://" + endpoint.Host
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	connection, err := dial(ctx, endpoint)
	if err != nil {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err
		}
		return nil, fmt.Errorf("cannot connect to the browser at %s: %w", name, err)
	}
	b := newBrowser(socket{connection}, name, func() { _ = connection.CloseNow() })
	b.extraScript = stayOutOfCache
	if err := b.prove(ctx); err != nil {
		b.Close()
		return nil, fmt.Errorf("%s: %w\nStart the browser with --enable-features=WebMCP", name, err)
	}
	return b, nil
}

func dial(ctx context.Context, endpoint *url.URL) (*websocket.Conn, error) {
	if strings.HasPrefix(endpoint.Scheme, "http") {
		path, err := socketPath(ctx, endpoint)
		if err != nil {
			return nil, err
		}
		// The browser names its own host, which is not ours if there is a proxy or a container between.
		endpoint.Scheme, endpoint.Path = strings.Replace(endpoint.Scheme, "http", "ws", 1), path
	}
	connection, _, err := websocket.Dial(ctx, endpoint.String(), nil) //nolint:bodyclose // Dial closes it
	if err == nil {
		connection.SetReadLimit(-1)
	}
	return connection, err
}

// socket carries the protocol to a remote browser. rod's own knows neither fragments nor pings, which proxies send.
type socket struct{ connection *websocket.Conn }

func (s socket) Send(message []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	return s.connection.Write(ctx, websocket.MessageText, message)
}

func (s socket) Read() ([]byte, error) {
	_, message, err := s.connection.Read(context.Background())
	if err != nil {
		return nil, err
	}
	return message, json.Unmarshal(message, new(cdp.Response)) // rod panics at what it cannot decode
}

func socketPath(ctx context.Context, endpoint *url.URL) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.JoinPath("json", "version").String(), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(response.Body).Decode(&version) != nil || version.WebSocketDebuggerURL == "" {
		return "", fmt.Errorf("/json/version answered %s, and not as a browser does (Chromium accepts only an IP address or localhost as the host)", response.Status)
	}
	socket, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil {
		return "", err
	}
	return socket.Path, nil
}
