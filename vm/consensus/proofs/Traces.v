(** Runs the model on given events, to be compared with the TypeScript by scripts/proofs.ts. *)
From Coq Require Import Arith List.
From Tardygrada Require Import Quorum Replica Network Rule.
Import ListNotations.

(** A signature only says whether it is good. *)
Definition plain : scheme := {| signature := bool; sign := fun _ _ _ => true; verify := fun _ _ _ good => good |}.

Definition note (who : signer) (s d : nat) (good : bool) : message plain := @Build_message plain who s d good.

Definition propose (s d : nat) : event plain := Propose s d.
Definition to_replica (r s d : nat) (good : bool) : event plain := ToReplica r (note Proposer s d good).
Definition to_proposer (r s d : nat) (good : bool) : event plain := ToProposer (note (Replica r) s d good).
Definition forge_vote (r s d : nat) (good : bool) : event plain := Inject (note (Replica r) s d good).
Definition forge_proposal (s d : nat) : event plain := Inject (note Proposer s d false).
Definition restart_replica (r : nat) : event plain := Restart (Replica r).
Definition restart_proposer : event plain := Restart Proposer.

(** A replica's reply and what it then holds; or the proposer's count and whether it seals. *)
Definition observe (n : nat) (before after : world plain) (e : event plain) : list nat :=
  match e with
  | ToReplica r m =>
      [ match snd (replica_step (held before r (slot m)) (digest m) (authentic m)) with
        | Vote => 0 | Taken => 1 | Ignored => 2
        end;
        match held after r (slot m) with None => 0 | Some d => S d end ]
  | ToProposer m =>
      let voters := tally after (slot m) (digest m) in [length voters; Nat.b2n (reaches (quorum n) voters)]
  | _ => []
  end.

Fixpoint replay (n : nat) (w : world plain) (events : list (event plain)) : list nat :=
  match events with
  | [] => []
  | e :: rest => let after := step n w e in observe n w after e ++ replay n after rest
  end.

Definition trace (n : nat) : list (event plain) -> list nat := replay n initial.

Definition vote (min_sources min_share : nat) (ballots : list ballot) : list nat :=
  match decide min_sources min_share ballots with
  | Unproved => [0]
  | Decided s => [1; s]
  | Short s => [2; s]
  | Contested sides => 3 :: sides
  end.
