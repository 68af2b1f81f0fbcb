package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// firstPostID keeps the ids of posted commands clear of those that rod hands out.
const firstPostID = 1 << 30

// unusedEvents begin the frequent messages that nothing reads, which are not worth decoding.
var unusedEvents = [][]byte{
	[]byte(`{"method":"Network.dataReceived"`),
	[]byte(`{"method":"Network.requestWillBeSentExtraInfo"`),
	[]byte(`{"method":"Network.responseReceivedExtraInfo"`),
}

// conn sits between rod and the browser. It applies each event before the next reply is
// delivered, which makes every round trip a barrier; rod's own event channel lags behind replies.
type conn struct {
	transport cdp.WebSocketable
	client    *cdp.Client
	ctx       context.Context
	lose      context.CancelCauseFunc
	posted    atomic.Int64
	sessions  sync.Map // session id → *session
}

func connect(transport cdp.WebSocketable) *conn {
	c := &conn{transport: transport}
	c.ctx, c.lose = context.WithCancelCause(context.Background())
	c.posted.Store(firstPostID)
	c.client = cdp.New().Start(c)
	return c
}

// Send implements cdp.WebSocketable.
func (c *conn) Send(message []byte) error {
	if err := c.transport.Send(message); err != nil {
		c.lose(ErrGone)
		return ErrGone
	}
	return nil
}

// Read implements cdp.WebSocketable. It hands rod only the replies that rod waits for.
func (c *conn) Read() ([]byte, error) {
	for {
		message, err := c.transport.Read()
		if err != nil {
			c.lose(ErrGone)
			return nil, ErrGone
		}
		rest, isReply := bytes.CutPrefix(message, []byte(`{"id":`))
		if !isReply {
			c.dispatch(message)
			continue
		}
		digits, _, _ := bytes.Cut(rest, []byte(","))
		if id, _ := strconv.Atoi(string(digits)); id > 0 && id < firstPostID {
			return message, nil
		}
	}
}

func (c *conn) dispatch(message []byte) {
	// On this goroutine a panic would end the program before it could clear up.
	defer func() {
		if cause := recover(); cause != nil {
			c.lose(fmt.Errorf("%w: webmcptest panicked at one of its events: %v\n%s", ErrGone, cause, debug.Stack()))
		}
	}()
	for _, prefix := range unusedEvents {
		if bytes.HasPrefix(message, prefix) {
			return
		}
	}
	var event cdp.Event
	if json.Unmarshal(message, &event) != nil {
		return
	}
	if s, ok := c.sessions.Load(event.SessionID); ok {
		s.(*session).handle(event.Method, event.Params)
	}
}

// session is the protocol's channel to one target: the browser, a page or an out-of-process frame.
type session struct {
	conn *conn
	id   string
	// ctx ends with the target, because a dead target never replies.
	ctx context.Context
	end context.CancelCauseFunc
	// patience bounds the wait for a reply, after which a call fails with stuck.
	patience time.Duration
	stuck    error
	// handle runs on the reading goroutine, so it may post but never call.
	handle func(method string, params json.RawMessage)
}

func (c *conn) open(id string, patience time.Duration, handle func(*session, string, json.RawMessage)) *session {
	s := &session{conn: c, id: id, patience: patience, stuck: ErrUnresponsive}
	s.handle = func(method string, params json.RawMessage) { handle(s, method, params) }
	s.ctx, s.end = context.WithCancelCause(c.ctx)
	c.sessions.Store(id, s)
	return s
}

func (s *session) close(cause error) {
	s.conn.sessions.Delete(s.id)
	s.end(cause)
}

// call sends a command and decodes its reply into reply, which may be nil.
func (s *session) call(ctx context.Context, command proto.Request, reply any) error {
	ctx, stop := s.bind(ctx)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, s.patience, s.stuck)
	defer cancel()
	data, err := s.conn.client.Call(ctx, s.id, command.ProtoReq(), command)
	switch {
	case err != nil && errors.Is(context.Cause(ctx), ErrGone):
		s.conn.lose(context.Cause(ctx))
		return context.Cause(ctx)
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return fmt.Errorf("%s: %w", command.ProtoReq(), err)
	case reply == nil:
		return nil
	}
	return json.Unmarshal(data, reply)
}

// post sends commands in order without waiting for their replies.
func (s *session) post(commands ...proto.Request) {
	for _, command := range commands {
		id := int(s.conn.posted.Add(1))
		message, err := json.Marshal(cdp.Request{ID: id, SessionID: s.id, Method: command.ProtoReq(), Params: command})
		if err != nil || s.conn.Send(message) != nil {
			return // the next call reports the lost connection
		}
	}
}

// bind derives a context that also ends with the session.
func (s *session) bind(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if s.ctx.Err() != nil {
		cancel(context.Cause(s.ctx))
	}
	unhook := context.AfterFunc(s.ctx, func() { cancel(context.Cause(s.ctx)) })
	return ctx, func() { unhook(); cancel(nil) }
}

// raw is a command that rod's protocol types predate.
type raw struct {
	method string
	params map[string]any
}

func (r raw) ProtoReq() string { return r.method }

func (r raw) MarshalJSON() ([]byte, error) {
	if r.params == nil {
		return []byte("{}"), nil
	}
	return json.Marshal(r.params)
}

// on decodes an event's parameters and applies them. A field whose shape has changed in a newer
// browser is left empty; the rest of the event still counts.
func on[T any](params json.RawMessage, apply func(T)) {
	var event T
	_ = json.Unmarshal(params, &event)
	apply(event)
}
