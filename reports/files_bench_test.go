package reports

import (
	"fmt"
	"testing"
)

func BenchmarkWriteFiles(b *testing.B) {
	for _, size := range []int{500, 5000} {
		report := judged()
		for i := range size {
			c := staleTool
			c.ID = fmt.Sprint(c.ID, i)
			report.Cases = append(report.Cases, c)
		}
		report.Judge()
		b.Run(fmt.Sprint(size, " failures"), func(b *testing.B) {
			dir := b.TempDir()
			for b.Loop() {
				if err := WriteFiles(dir, report); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
