package redis_test

import (
	"testing"

	"github.com/armsmith-go/armsmith/internal/rules/redis"
	"github.com/armsmith-go/armsmith/internal/testkit/twin"
)

func TestTables(t *testing.T) { twin.TestPacked(t, redis.Tables(), redis.Own...) }

func TestRules(t *testing.T) {
	cache := twin.Res("Cache/redis", "cache", `"subnetId": `+twin.ID("Network/virtualNetworks/subnets", "net", "«web¦cache»"))
	twin.Test(t, redis.Subjects(), []twin.Case{
		{"redis-subnet-shared", twin.WebNet() + cache + twin.NIC("nic", twin.InSubnet("web")), "warning: may hold only caches"},
	})
}
