// Policy holds deployments to a company's own rules. The same rules serve a
// template that is built in Go and one that is read from a file.
//
//	go run ./examples/policy                    checks the deployment below
//	go run ./examples/policy azuredeploy.json   checks a file
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/armsmith-go/armsmith/arm"
	"github.com/armsmith-go/armsmith/compute"
	"github.com/armsmith-go/armsmith/network"
	"github.com/armsmith-go/armsmith/template"
)

func main() {
	findings, err := review(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := 0
	for _, f := range findings {
		fmt.Println(f)
		if f.Severity == template.Error {
			code = 1
		}
	}
	os.Exit(code)
}

func review(files []string) ([]template.Finding, error) {
	if len(files) == 0 {
		result, err := deployment().Build(policy())
		if findingsErr, ok := errors.AsType[*template.FindingsError](err); ok {
			return findingsErr.Findings, nil
		} else if err != nil {
			return nil, err
		}
		return result.Warnings(), nil
	}
	var findings []template.Finding
	for _, file := range files {
		document, err := template.ParseFile(file)
		if err != nil {
			return nil, err
		}
		findings = append(findings, template.Check(document, policy())...)
	}
	return findings, nil
}

// deployment has two VMs with public IP addresses. One of them is exempt from
// the policy.
func deployment() *template.Template {
	subnet := network.NewSubnet(network.NewVirtualNetwork("office", "10.0.0.0/16"), "web", "10.0.1.0/24")
	profile := compute.NewProfile("Standard_D2s_v5", compute.Ubuntu2404(), compute.SSHLogin("deployer", arm.Param[string]("sshKey")))
	exposed := func(name string) *network.Interface {
		return network.NewInterface(name+"-nic", subnet, network.InterfacePublicIP(network.NewPublicIP(name+"-ip")))
	}

	t := template.New()
	t.Add(compute.NewVM("jump", profile, exposed("jump"), arm.Tag("costCentre", "4711"), arm.Silence("policy-public-machine")))
	t.Add(compute.NewVM("shop", profile, exposed("shop"), arm.Tag("costCentre", "4712")))
	return t
}
